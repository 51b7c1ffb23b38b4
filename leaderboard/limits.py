"""The limits on accounts, names and groups. docs/limits.md lists the main ones."""

from datetime import timedelta

from game.limits import Rate

NAME_CHARACTERS = 30
LISTED_WORD_CHARACTERS = 40
LISTED_WORDS = 2000
REPORT_COMMENT_CHARACTERS = 300
REPORTABLE_RESULTS = 30
REPORTABLE_NAMES = 30
OPEN_REPORTS_PER_PLAYER = 20
MEMBERS_PER_GROUP = 200
MEMBERS_PER_CLUB = 2000
APPLICANTS = 200
GROUPS_PER_PLAYER = 20
NOTE_CHARACTERS = 500
REMOVALS_PER_GROUP = 500
SEASONS_PER_GROUP = 100
SEASON_DAYS = 100
SEASON_DAYS_AHEAD = 366
LINKED_DEVICES_PER_PLAYER = 20
LISTED_DEVICES = 50
CLAIM_LASTS = timedelta(days=7)
IMPOSED_NAME_STAYS = timedelta(days=7)

# A week or month with more days played than this is counted in the background.
RESULTS_COUNTED_AT_ONCE = 10_000
# So is a day with more players than this.
PLAYERS_COUNTED_AT_ONCE = 500
# With more than this, the site's standings have their earlier days stored.
RESULTS_COUNTED_EACH_TIME = 600
# A player's statistics, or the earlier days of their streak, are stored whenever a request has read more than this.
TRIES_COUNTED_EACH_TIME = 50
# A site with more days played than this has its records counted in the background, as have its larger groups.
DAYS_IN_RECORDS_AT_ONCE = 30_000
MEMBERS_IN_RECORDS_AT_ONCE = 80
MEMBERS_TO_CHOOSE_FROM = 60
PLAYERS_PER_RECORD = 200
ROWS_PER_SPREADSHEET = 5000
SPREADSHEETS_PER_ADDRESS = Rate("spreadsheets", "60/minute")

SIGN_INS_PER_ADDRESS = Rate("sign-in-from", "200/10 minutes")
SIGN_INS_PER_NAME_AND_ADDRESS = Rate("sign-in-as-from", "10/5 minutes")
SIGN_INS_PER_NAME = Rate("sign-in-as", "200/hour")
SIGN_ON_STEPS_PER_ADDRESS = Rate("sign-on-from", "1000/10 minutes")
SIGN_UPS_PER_ADDRESS = Rate("sign-up-from", "100/hour")
SIGN_UPS_PER_BROWSER = Rate("sign-up", "20/hour")
PASSWORD_CHECKS_PER_USER = Rate("password", "10/5 minutes")
RESET_MAILS_PER_ADDRESS = Rate("reset-from", "30/hour")
RESET_MAILS_PER_MAILBOX = Rate("reset-to", "5/hour")
CONFIRMATIONS_PER_USER = Rate("confirm", "5/hour")
CONFIRMATIONS_PER_ADDRESS = Rate("confirm-from", "100/hour")
CONFIRMATIONS_PER_MAILBOX = Rate("confirm-to", "5/hour")
DEVICE_CODES_PER_PLAYER = Rate("device-codes", "20/hour")
CODE_TRIES_PER_BROWSER = Rate("device-code-tries", "20/10 minutes")
CODE_TRIES_PER_ADDRESS = Rate("device-code-tries-from", "200/10 minutes")
CODE_POLLS_PER_ADDRESS = Rate("device-polls", "3000/minute")
CLAIMS_PER_ADDRESS = Rate("claims-from", "30/hour")
CLAIMS_PER_MEMBER = Rate("claims-to", "5/day")
RENAMES_PER_PLAYER = Rate("rename", "10/hour")
RENAMES_PER_ADDRESS = Rate("rename-from", "300/hour")
REPORTS_PER_PLAYER = Rate("reports", "10/hour")
REPORTS_PER_ADDRESS = Rate("reports-from", "60/hour")
NEW_GROUPS_PER_PLAYER = Rate("groups", "5/hour")
NEW_GROUPS_PER_ADDRESS = Rate("groups-from", "100/hour")
JOINS_PER_PLAYER = Rate("joins", "60/hour")
GROUP_CHANGES_PER_PLAYER = Rate("group-changes", "300/hour")
GROUP_PAGES_PER_PLAYER = Rate("group-pages", "300/minute")
EXPORTS_PER_PLAYER = Rate("exports", "10/hour")
PLAYER_PAGES_PER_ADDRESS = Rate("player-pages", "300/minute")
