// Lays traps in the enemy's path, shoots over them, and heals while it waits.

// Facing costs a point even when it changes nothing, so the heading is remembered.
def face(way) {
  if (way = heading) { return }
  if (way = "east") { paid = face_east() }
  else if (way = "west") { paid = face_west() }
  else if (way = "south") { paid = face_south() }
  else { paid = face_north() }
  if (paid) { heading = way }
}

// Faces the nearest enemy, and notes how far ahead and to the right it is.
def aim {
  dx = get_entity_x("enemy") - get_pos_x()
  dy = get_entity_y("enemy") - get_pos_y()
  if (dx * dx >= dy * dy) {
    if (dx > 0) { face("east") ahead = dx right = dy }
    else { face("west") ahead = -dx right = -dy }
  } else if (dy > 0) { face("south") ahead = dy right = -dx }
  else { face("north") ahead = -dy right = dx }
}

def safe(x, y) {
  return is_tile_empty(x, y) & get_tile_type(x, y) != "LV" & get_tile_type(x, y) != "TR"
}

// One step on: over a pit, through a wall or around anything else.
def advance {
  if (safe(1, 0)) { return move_forward() }
  if (get_tile_type(1, 0) = "WL") { return dig() }
  if (safe(2, 0)) { return jump() }
  if (right >= 0 & safe(0, 1)) { turn("right") } else { turn("left") }
  heading = "unknown"
  return move_forward()
}

// Steps sideways, toward the enemy's row or column.
def line_up {
  side = 1
  if (right < 0) { side = -1 }
  if (safe(0, side) = 0) { return advance() }
  turn(side)
  heading = "unknown"
  repeat(right * side) {
    if (safe(1, 0)) { move_forward() }
  }
}

// Whether a shot would reach the enemy, with no wall or ally in the way.
def in_sight(range) {
  if (right != 0 | ahead > range) { return 0 }
  x = 1
  while (x < ahead) {
    if (get_tile_type(x, 0) = "WL" | scan_tile(x, 0) = "ally") { return 0 }
    x = x + 1
  }
  return 1
}

def back_off(steps) {
  repeat(steps) {
    if (safe(-1, 0)) { move_backward() }
  }
}

my_turn {
  aim()
  if (ahead = 1) { repeat(3) { sword_swing() } }
  else if (in_sight(2)) { repeat(3) { spear() } }
  else if (in_sight(9)) {
    if (ahead <= 5 & get_tile_type(1, 0) = "FL") { place_trap() }
    if (ahead <= 5) { repeat(3) { pistol() } } else { lazer() lazer() }
  }
  else if (ahead <= 3 & right * right <= 1) {
    if (get_tile_type(1, 0) = "FL") { place_trap() }
    grenade(ahead, right)
  }
  else if (get_entity_health("me") < 70) { heal() }
  else if (right = 0) {
    advance()
    advance()
    return
  }
  else {
    line_up()
    aim()
    if (in_sight(9)) { lazer() }
  }
  back_off(1)
}
