created: [
