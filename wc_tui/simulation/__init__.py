"""Playing many games between bots on every core, for `simulate`. `wc_core.simulation` plays each one."""
