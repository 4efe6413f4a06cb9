# Files that both the schema and the loader must refuse. Each is under a part of the loader's message, so that it is
# refused for the fault that was meant. Unknown keys, wrong enums and numbers out of range are made by check.py.
needs at least one state: {chart: a}
expected a map: {chart: a, states: [b]}
expected a list for 'events': {chart: a, events: ring, states: {b: }}
expected a list for 'transitions': {chart: a, states: {b: {transitions: {to: b}}}}
needs at least one event: {chart: a, states: {b: {transitions: [{on: [], to: b}]}}}
or 'every' needs 'to': {chart: a, states: {b: {transitions: [{after: 1}]}}}
expected a single value for 'when': {chart: a, states: {b: {transitions: [{when: [true], to: b}]}}}
"'held'": {chart: a, states: {b: {transitions: [{held: 1, to: b}]}}}
"'every'": {chart: a, states: {b: {transitions: [{on: failed, every: 1}]}}}
needs at least one choice: {chart: a, states: {b: {choose: []}}}
a choice needs 'to': {chart: a, states: {b: {choose: [{weight: 1}]}}}
"'score'": {chart: a, states: {b: {choose: [{to: c, weight: 1, score: 1}]}, c: }}
expected true or false for 'final': {chart: a, states: {b: {final: yes}}}
has no 'include': {chart: a, states: {b: {params: {c: 1}}}}
"'range' takes two values": {chart: a, vars: {c: {start: 0, range: [1]}}, states: {b: }}
expected a single value for 'c': {chart: a, params: {c: {start: 0}}, states: {b: }}

needs 'win': {puzzle: a, vars: {b: true}}
opens with a brace: {puzzle: a, vars: {b: true}, win: b, label: {b: }}
a cost must be above 0: {puzzle: a, vars: {b: true}, win: b, moves: {c: {cost: 0}}}
"'i' takes two values": {puzzle: a, vars: {b: true}, win: b, moves: {c: {for: {i: 3}}}}

need 'rounds': {waves: a, rules: [{trials: 1, kinds: {b: }}]}
needs 'trials': {waves: a, rounds: 1, rules: []}
"'trials' takes two values": {waves: a, rounds: 1, rules: [{trials: [1, 2, 3], kinds: {b: }}]}
is one expression: {waves: a, rounds: 1, rules: [{trials: 1, kinds: {b: {weight: [1, 2]}}}]}
is a kind's share: {waves: a, rounds: 1, rules: [{trials: 1, kinds: {b: }, values: {weight: 1}}]}

"'level' must be": {scene: a, level: {file: floor.obj, rows: [..]}}
"'holes' is only for": {scene: a, level: {rows: [..], holes: []}}
"'slope' is only for": {scene: a, level: {rows: [..], slope: 30}}
a row must be text: {scene: a, level: {rows: ['']}}
at least three points: {scene: a, level: {outlines: [[[0, 0], [1, 1]]]}}
a point of: {scene: a, level: floor.obj, places: {b: [1]}}
a shape needs one of: {scene: a, level: floor.obj, obstacles: [{height: 1}]}
a disc needs: {scene: a, level: floor.obj, doors: {b: {disc: [1, 1]}}}
only for a box: {scene: a, level: floor.obj, areas: {b: {disc: [1, 1], radius: 1, angle: 5}}}
a link needs: {scene: a, level: floor.obj, links: [{from: [1, 1]}]}
expected a number for 'speed': {scene: a, level: floor.obj, kinds: {b: {speed: fast}}}
expected a whole number: {scene: a, level: floor.obj, kinds: {b: {priority: 1.5}}}
needs the key 'range': {scene: a, level: floor.obj, kinds: {b: {sight: {lose_range: 5}}}}
has no chart: {scene: a, level: floor.obj, kinds: {b: {params: {c: 1}}}}
needs the key 'kind': {scene: a, level: floor.obj, agents: [{at: [1, 1]}]}
needs either 'at': {scene: a, level: floor.obj, kinds: {b: }, agents: [{kind: b, at: [1, 1], count: 2}]}
must be two corners: {scene: a, level: floor.obj, kinds: {b: }, agents: [{kind: b, count: 2, area: [1, 1]}]}
takes no key but: {scene: a, level: nodes.obj, areas: {b: {nodes: Mud, height: 1}}}
