"""Listing and drawing the deals that several ranges allow."""
