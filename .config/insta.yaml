behavior:
  # By default insta writes no .snap.new where CI is set, which is where one is needed most.
  update: new
