"""Practice on lesson 17, Project."""
