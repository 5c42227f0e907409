rules:
  single_columns: 13
  column_width: 3
  table_end: 25
  last_column: column(table_end)
  column(value): |
    if value <= single_columns then value
    else single_columns + ceil((value - single_columns) / column_width)
  column_start(number): |
    if number <= single_columns then number
    else single_columns + (number - single_columns - 1) * column_width + 1
  column_name(number): |
    if number <= single_columns then "{number}"
    else "{column_start(number)}–{column_start(number + 1) - 1}"

  even_match: 11
  steps_up: [2, 2, 3, 3, 3, 4, 4, 4, 4]
  later_steps: 5
  steps_down: [2, 2, 2, 1, 1]
  # `gap` is the Opposing Value's column less the Acting Value's.
  success_number(gap): |
    if gap == 0 then even_match
    else if gap > count(steps_up) then success_number(gap - 1) + later_steps
    else if gap > 0 then success_number(gap - 1) + steps_up[gap]
    else if -gap > count(steps_down) then success_number(gap + 1)
    else success_number(gap + 1) - steps_down[-gap]

  action_dice: 2d10
  # The total of someone who rolls on after doubles until `number` is reached. Double 1 makes it 0.
  action_total(number, so_far): |
    let roll = action_dice, doubles = largest_set(roll) == 2 in
    if roll == 2 then 0
    else if doubles and so_far + roll < number then action_total(number, so_far + roll)
    else so_far + roll
  reaches(number): action_total(number, 0) >= number

  shifts(gap, total): |
    count([g for g in max(gap + 1, 0)..last_column if success_number(g) < total])
  raps_for(effect, resistance, shifted): |
    let number = column(resistance) - shifted in
    if number < 0 then effect - number
    else let against = (if shifted > 0 then column_start(number) else resistance) in
      max(0, min(effect, effect - against + 1))

tables:
  action_table:
    title: The house Action Table
    description: Find the Acting Value's row and the Opposing Value's column.
    rows:
      heading: AV \ OV
      for: {acting: 1..last_column}
      label: "{column_name(acting)}"
    columns:
      - for: {opposing: 0..last_column}
        label: "{column_name(opposing)}"
        cell: success_number(opposing - acting)

  action_odds:
    title: Chance to reach each success number
    description: >
      Gap is how many columns the Opposing Value stands above the Acting Value. With doubles is your
      real chance; One throw leaves out rolling again.
    rows:
      heading: Number
      for: {gap: -count(steps_down)..6}
      label: "{success_number(gap)}"
    columns:
      - {label: Gap, cell: gap}
      - {label: With doubles, cell: chance(reaches(success_number(gap)))}
      - {label: One throw, cell: chance(action_dice >= success_number(gap))}

  result_table:
    title: The house Result Table
    description: >
      Find the Effect Value's row and the Resistance Value's column. A dash is no effect. Where a
      row or column holds several values, the cell is for the lowest.
    rows:
      heading: EV \ RV
      for: {effect: 1..last_column}
      label: "{column_name(effect)}"
    columns:
      - for: {resistance: 0..last_column}
        label: "{column_name(resistance)}"
        cell: raps_for(column_start(effect), column_start(resistance), 0)
    zero: "–"
