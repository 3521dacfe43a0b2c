"""Berkeley FrameNet XML, and the FrameNets that are laid out like it."""
