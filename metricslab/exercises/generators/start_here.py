"""Practice on lesson 00, Start here."""
