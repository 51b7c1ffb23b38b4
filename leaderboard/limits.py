"""The limits on accounts, names and groups. docs/accounts.md explains them."""

from game.limits import Rate

NAME_CHARACTERS = 30
MEMBERS_A_GROUP = 200
GROUPS_A_PLAYER = 20

SIGN_INS_AN_ADDRESS = Rate("sign-in-from", "200/10 minutes")
SIGN_INS_A_NAME_AND_ADDRESS = Rate("sign-in-as-from", "10/5 minutes")
SIGN_INS_A_NAME = Rate("sign-in-as", "200/hour")
SIGN_UPS_AN_ADDRESS = Rate("sign-up-from", "100/hour")
SIGN_UPS_A_BROWSER = Rate("sign-up", "20/hour")
PASSWORD_CHECKS_A_USER = Rate("password", "10/5 minutes")
RESET_MAILS_AN_ADDRESS = Rate("reset-from", "30/hour")
RESET_MAILS_A_MAILBOX = Rate("reset-to", "5/hour")
RENAMES_A_PLAYER = Rate("rename", "10/hour")
RENAMES_AN_ADDRESS = Rate("rename-from", "300/hour")
NEW_GROUPS_A_PLAYER = Rate("groups", "5/hour")
NEW_GROUPS_AN_ADDRESS = Rate("groups-from", "100/hour")
JOINS_A_PLAYER = Rate("joins", "60/hour")
EXPORTS_A_PLAYER = Rate("exports", "10/hour")
