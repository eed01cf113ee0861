"""What forms and explorers need of a notebook's front end. Nothing here knows of either."""

from pathlib import Path

LAB_EXTENSIONS = Path(__file__).resolve().with_name("labextensions")
