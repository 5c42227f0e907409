rules:
  trades: |
    [{name: "Smith", tools: ["hammer", "tongs"]},
     {name: "Cook", tools: ["ladle", "cleaver"]}]
random_tables:
  first_name: {rows: [Ansa, Berrit, Corvin]}
cards:
  hireling:
    title: "{first_name} the {trade}"
    values: {might: 3d6, trade: pick(trades)}
    stats:
      Might: "{might}"
      Carries: "{might * 10} lb"
      Tool: "A {pick(trade.tools)}"
      Wage: "{d4 + 1} pence"
