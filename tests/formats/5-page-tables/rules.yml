rules: {sides: 6}
random_tables:
  winter: {from: travel.md#Weather, column: Winter}
  summer: {from: travel.md#Weather#Summer}
  ford: {from: "travel.md#Fords"}
  guide: {from: travel.md#Guides}
