"""`/api/v1`, which is public: a program written against it keeps working."""
