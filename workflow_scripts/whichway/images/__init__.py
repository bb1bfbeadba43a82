"""Image files: listing, decoding, metadata, copies and boxes."""
