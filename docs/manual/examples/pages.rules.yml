rules: {wound_die: 8}
