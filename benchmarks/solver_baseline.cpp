// The baseline of the solver's benchmark: an exhaustive best-first search that prunes only repeated positions.
// It takes a limit on positions as its argument, reads lines of a label and 52 cards, and prints each label's verdict.

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <iostream>
#include <queue>
#include <string>
#include <unordered_set>

// A card is 4 * its rank, counted from the base, + its suit. Suits 0 and 1 are black.
using Card = char;
using Pile = std::string;

struct Position {
    std::array<Pile, 4> columns;
    std::array<char, 4> home{};
    Pile reserve, talon;
    int turned = 0;

    bool goes_home(Card card) const { return card / 4 == home[card % 4]; }

    int work_left() const { return 5 * reserve.size() + talon.size() - 2 * (home[0] + home[1] + home[2] + home[3]); }

    // Equal for positions that differ only in the order of the columns, or by draws that can be drawn round again.
    std::string identity() const {
        bool in_step = turned % 3 == 0 || turned == int(talon.size());
        std::string text{char(in_step ? 0 : turned), char(reserve.size()), home[0], home[1], home[2], home[3]};
        text.reserve(text.size() + 4 + columns[0].size() + columns[1].size() + columns[2].size() + columns[3].size());
        for (const Pile& column : columns) text.append(column).push_back('|');
        return text;
    }
};

bool takes(const Pile& column, Card card) {
    return column.empty() || ((card / 4 + 1) % 13 == column.back() / 4 && (card & 2) != (column.back() & 2));
}

class Search {
    std::unordered_set<std::string> known;
    std::deque<Position> positions;
    std::priority_queue<std::pair<int, size_t>> frontier;  // the least work left first, and of those the newest

    void add(Position position) {
        for (Pile& column : position.columns) {
            if (column.empty() && !position.reserve.empty()) {
                column += position.reserve.back();
                position.reserve.pop_back();
            }
        }
        std::sort(position.columns.begin(), position.columns.end());
        if (!known.emplace(position.identity()).second) return;
        frontier.emplace(-position.work_left(), positions.size());
        positions.push_back(std::move(position));
    }

    // Adds a position for each place that takes `card`. `lift` takes it from where it lies.
    template <class Lift>
    void play_card(const Position& from, Card card, Lift lift) {
        for (int target = 0; target <= 4; target++) {
            if (!(target == 4 ? from.goes_home(card) : takes(from.columns[target], card))) continue;
            Position next = from;
            lift(next);
            if (target == 4) next.home[card % 4]++;
            else next.columns[target] += card;
            add(std::move(next));
        }
    }

    void expand(const Position& from) {
        int size = from.talon.size();
        uint64_t drawn = 0;
        for (int turned = from.turned; !(drawn >> turned & 1); turned = turned == size ? 0 : std::min(turned + 3, size)) {
            drawn |= uint64_t(1) << turned;
            if (!turned) continue;
            play_card(from, from.talon[turned - 1], [&](Position& next) { next.talon.erase(next.turned = turned - 1, 1); });
        }
        if (!from.reserve.empty()) play_card(from, from.reserve.back(), [](Position& next) { next.reserve.pop_back(); });
        for (int source = 0; source < 4; source++) {
            const Pile& column = from.columns[source];
            if (column.empty()) continue;
            play_card(from, column.back(), [&](Position& next) { next.columns[source].pop_back(); });
            for (int target = 0; target < 4; target++) {
                if (target == source || column.size() == 1 || !takes(from.columns[target], column[0])) continue;
                Position next = from;
                next.columns[target] += column;
                next.columns[source].clear();
                add(std::move(next));
            }
        }
    }

public:
    const char* decide(const Position& start, size_t limit) {
        for (add(start); !frontier.empty();) {
            if (known.size() >= limit) return "unknown";
            Position position = std::move(positions[frontier.top().second]);
            frontier.pop();
            if (position.home == std::array<char, 4>{13, 13, 13, 13}) return "winnable";
            expand(position);
        }
        return "unwinnable";
    }
};

Position read_deal() {
    const std::string ranks = "A23456789TJQK", suits = "CSDH";
    std::array<std::string, 52> names;
    for (std::string& name : names) std::cin >> name;
    Pile deck;
    for (const std::string& name : names) {
        deck += 4 * ((ranks.find(name[0]) + 13 - ranks.find(names[13][0])) % 13) + suits.find(name[1]);
    }
    Position start;
    start.reserve = deck.substr(0, 13);
    start.home[deck[13] % 4] = 1;
    for (int column = 0; column < 4; column++) start.columns[column] = deck.substr(14 + column, 1);
    start.talon = deck.substr(18);
    return start;
}

int main(int count, char** arguments) {
    size_t limit = count > 1 ? std::stoull(arguments[1]) : SIZE_MAX;
    for (std::string label; std::cin >> label;) {
        Search search;
        const char* verdict = search.decide(read_deal(), limit);
        std::cout << label << ' ' << verdict << std::endl;
    }
}
