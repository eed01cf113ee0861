"""Build the course as a static website. docs/website.md says how the parts fit."""
