"""`/api/v1`, which is public: what is here can only grow."""
