"""The ttt command and its subcommands."""
