"""A static site that shows every task, and the catalogue pages of the docs."""

from .catalogue import catalogue_index, catalogue_page, scene_page
from .site import write_gallery

__all__ = ["catalogue_index", "catalogue_page", "scene_page", "write_gallery"]
