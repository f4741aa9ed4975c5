"""The workbench: wordtide in a browser, served to this machine only."""

from wordtide.web.server import serve

__all__ = ["serve"]
