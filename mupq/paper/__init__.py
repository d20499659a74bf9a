"""The papers' tables again, with our figures beside the published ones."""
