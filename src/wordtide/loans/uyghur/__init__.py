"""What loanword identification needs to know of Uyghur: its stems, its names, and what is not Uyghur."""
