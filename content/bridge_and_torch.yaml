# Four people cross a bridge by night, one or two at a time, with one torch and at the pace of the slower.
# A state is labelled with who is across, and * for the torch.
puzzle: bridge_and_torch
params: {minutes: [1, 2, 5, 10]}

vars:
  across: {size: 4, start: false}
  torch_across: false

label: "{across[0]:A}{across[1]:B}{across[2]:C}{across[3]:D}{torch_across:*}{not any(i, 0, 3, across[i]):nobody}"

moves:
  walk:                    # a == b is one person alone
    for: {a: [0, 3], b: [0, 3]}
    label: "{a == 0:A}{a == 1 or b == 1:B}{a == 2 or b == 2:C}{b == 3:D}"
    when: a <= b and across[a] == torch_across and across[b] == torch_across
    cost: max(minutes[a], minutes[b])
    do:
      - torch_across = not torch_across
      - across[a] = torch_across
      - across[b] = torch_across

win: all(i, 0, 3, across[i])
