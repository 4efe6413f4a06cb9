chart: small
params: {wait: 1.0}
places: [post]
states: {waiting: {}}
