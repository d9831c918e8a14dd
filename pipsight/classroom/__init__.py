"""Lessons: a class at several tables. Each table is an ordinary game, which knows the lesson that it belongs to."""
