"""A static site that shows every task, and the catalogue page of the docs."""

from .catalogue import catalogue_page
from .site import write_gallery

__all__ = ["catalogue_page", "write_gallery"]
