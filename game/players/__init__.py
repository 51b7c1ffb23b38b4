"""Who is asking. A browser's cookie names a Device, and the Device names the Player. There is no other way in."""
