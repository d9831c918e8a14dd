"""Every text for users, by its key in each language, and the refusal that is worded by one."""
