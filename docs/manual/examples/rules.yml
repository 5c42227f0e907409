# Each file beside this is the example that a page of the manual draws. A test keeps the two alike.
format: 1
title: The manual's examples
