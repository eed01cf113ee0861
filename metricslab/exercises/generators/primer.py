"""Practice on the primer."""
