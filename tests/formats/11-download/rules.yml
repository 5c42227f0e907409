format: 1
title: Tidewater
pdf: {download: auto}

rules:
  sides: 6
