"""Back up every node and edge over Bolt, and restore them, each in bounded memory."""
