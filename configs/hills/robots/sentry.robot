// Uses no ids, only what it scans: it patrols, and picks the best weapon for whatever it sees.

def safe(x, y) {
  return is_tile_empty(x, y) & get_tile_type(x, y) != "LV" & get_tile_type(x, y) != "TR"
}

// The distance to an enemy in the line (x, y), or 0.
def spot(x, y) {
  far = 1
  while (far <= 9) {
    seen = scan_tile(x * far, y * far)
    if (seen = "enemy") { return far }
    if (seen = "ally" | seen = "out_of_bounds" | get_tile_type(x * far, y * far) = "WL") { return 0 }
    far = far + 1
  }
  return 0
}

def engage(quarters, range) {
  if (range = 0) { return 0 }
  if (quarters) { turn(quarters) }
  if (range = 1) { while (sword_swing()) {} }
  else if (range = 2) { while (spear()) {} }
  else if (range <= 6) { bazooka() pistol() pistol() }
  lazer()
  lazer()
  return 1
}

def beside(y) {
  return scan_tile(1, y) = "enemy"
}

def watch {
  if (beside(1) | beside(-1)) { return engage(0, 1) }
  return engage(0, spot(1, 0)) | engage(1, spot(0, 1)) | engage(-1, spot(0, -1)) | engage(2, spot(-1, 0))
}

my_turn {
  repeat(3) {
    if (watch()) { return }
    if (safe(1, 0) & scan_tile(2, 0) != "out_of_bounds") { move_forward() } else { turn() }
  }
  if (watch() = 0) { heal() }
}
