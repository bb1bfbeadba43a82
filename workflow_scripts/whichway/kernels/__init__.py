"""Kernel functions, their combination, and the similarity that learners work on."""
