"""One file or folder for each `magblast` command.

Slow imports go inside the functions: every command, and every bot process, imports them all.
"""
