"""Reading a text as someone would who looks for a disguised word in it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from leaderboard.text.likeness import APOSTROPHES, skeleton

_STANDS_FOR = {
    **{"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "6": "g", "7": "t", "8": "b", "9": "g"},
    **{"@": "ao", "$": "s", "!": "il", "|": "il", "+": "t", "€": "e", "¢": "c", "*": "aeiou", "#": "h"},
    **{"l": "i", "v": "u", "µ": "u", "μ": "u"},
}
# Small capitals, letters with a stroke or a hook, and letters in a box.
_NAMED_LETTER = re.compile(r"(?:LATIN|REGIONAL INDICATOR) .*?(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")
# Neither a letter, nor a digit, nor a letter in a box.
_GAP = re.compile(r"(?:[^\w\U0001f100-\U0001f1ff]|_)")
_PAIRS = {"rn": "m", "vv": "w", "ph": "f"}
# One doubled letter makes a real name of many a short word: Tiit, Kutt, Lull.
_SHORT_WORD = 4
# A number that stands apart, as in every made-up name, is no disguise.
_NUMBER = re.compile(r"(?<![^\s(#])\d{2,}(?![^\s).,:!?])")
# Shortening these bounds the work, since each of their signs could begin a word, go on with one, or be skipped.
_LONG_RUN = re.compile(r"(.)\1{3,}")
_LONG_GAP = re.compile(f"{_GAP.pattern}{{8,}}")


class Sign(NamedTuple):
    """One character, without its accents."""

    letters: frozenset[str]
    # It can stand between words. Some, such as $, can be a letter too.
    is_gap: bool


class Reading:
    """A text's signs. A place is the number of signs before it."""

    def __init__(self, text: str) -> None:
        plain = _LONG_RUN.sub(r"\1\1\1", without_accents(text))
        plain = _LONG_GAP.sub(lambda gap: f"{gap[0][:3]} {gap[0][-3:]}", plain)
        numbers = {place for number in _NUMBER.finditer(plain) for place in range(*number.span())}
        self.text = plain
        self.signs = [
            Sign(
                frozenset() if place in numbers else _letters(character, among_capitals=plain.isupper()),
                is_gap=bool(_GAP.match(character)),
            )
            for place, character in enumerate(plain)
        ]
        self.word_ends = {place for place in range(len(plain) + 1) if self._is_edge(place)}
        # The s of "let's hit" begins no word.
        self.word_starts = self.word_ends - {found.end() for found in re.finditer(rf"\w[{APOSTROPHES}](?=s\b)", plain)}
        # The re of "who're" ends none.
        self.word_ends -= {found.end() for found in re.finditer(rf"\w[{APOSTROPHES}]re\b", plain)}
        self._places_of: dict[str, list[int]] = {}
        for place in range(len(plain)):
            for letter in {letter for letter, _end in self._steps(place)}:
                self._places_of.setdefault(letter, []).append(place)
        self._readable = {*self._places_of, " "}

    def spans(self, word: str, *, stretched: bool) -> list[tuple[int, int]]:
        """Where the word can be read. A space in it needs a word's edge there.

        If `stretched`, letters may be repeated and have gaps between them.
        """
        if not self._readable.issuperset(word):
            return []
        return [(start, end) for start in self._places_of[word[0]] for end in self._ends(word, start, stretched)]

    def has_letters(self, start: int, end: int) -> bool:
        """Digits and symbols alone spell nothing."""
        return not all(self.signs[place].is_gap or self.text[place].isdigit() for place in range(start, end))

    def _ends(self, word: str, start: int, stretched: bool) -> set[int]:
        places = {start}
        for index, letter in enumerate(word):
            if letter == " ":
                places = self._past_gaps(places & self.word_ends)
                continue
            places = self._after(letter, self._past_gaps(places) if stretched and index else places)
            if stretched:
                places |= self._past_repeats(places, at_least=1 if len(word) > _SHORT_WORD else 2)
            if not places:
                break
        return places

    def _after(self, letter: str, places: set[int]) -> set[int]:
        return {end for place in places for read, end in self._steps(place) if read == letter}

    def _steps(self, place: int) -> list[tuple[str, int]]:
        if place == len(self.signs):
            return []
        steps = [(letter, place + 1) for letter in self.signs[place].letters]
        pair = _PAIRS.get(self.text[place : place + 2].lower())
        return [*steps, (pair, place + 2)] if pair else steps

    def _past_repeats(self, places: set[int], at_least: int) -> set[int]:
        reached: set[int] = set()
        for place in places:
            end = place
            while self.text[end : end + 1].lower() == self.text[place - 1].lower():
                end += 1
            reached.update(range(place + at_least, end + 1))
        return reached

    def _past_gaps(self, places: set[int]) -> set[int]:
        reached = set(places)
        for place in places:
            while place < len(self.signs) and self.signs[place].is_gap and place + 1 not in reached:
                place += 1
                reached.add(place)
        return reached

    def _is_edge(self, place: int) -> bool:
        if place in (0, len(self.signs)):
            return True
        before, after = self.text[place - 1], self.text[place]
        if not (before.isalpha() and after.isalpha()):
            return not (before.isdigit() and after.isdigit())
        return after.isupper() and (before.islower() or self.text[place + 1 : place + 2].islower())


def without_accents(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(character for character in decomposed if unicodedata.category(character) not in ("Mn", "Me", "Cf"))


@lru_cache(maxsize=4096)
def _letters(character: str, *, among_capitals: bool) -> frozenset[str]:
    letters = {character.lower()}
    if not character.isascii():
        for shape in (character, *(without_accents(skeleton(case)) for case in (character, character.upper()))):
            named = _NAMED_LETTER.search(unicodedata.name(shape, "")) if len(shape) == 1 else None
            letters.add(named[1].lower() if named else _PAIRS.get(shape, shape))
    if "i" in letters and character.isupper() and not among_capitals:
        letters.add("l")
    return frozenset(letters.union(*(_STANDS_FOR.get(letter, "") for letter in letters)))
