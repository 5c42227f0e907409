"""Hosts: the programs that build and serve the finished folder. Only this layer imports MkDocs."""
