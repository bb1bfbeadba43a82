"""The demo's places, a file each, and the props that they share."""
