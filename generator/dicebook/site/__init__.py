"""The site: pages to rendered Markdown and assets, and those to MkDocs."""
