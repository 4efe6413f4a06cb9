scene: nodes
level: {file: nodes.obj, scale: 2, ignore: [Pool]}
areas:
  mud: {nodes: Mud, cost: 4}
  water: [{nodes: [Pool]}]
