"""Other tools' spellings: hints for those that we refuse, and notes on those we read otherwise."""
