// Stops short of the enemy, so that its charge ends with points left for the sword.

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

def can_charge {
  x = 1
  while (x < ahead & x <= 4) {
    if (safe(x, 0) = 0) { return 0 }
    x = x + 1
  }
  return ahead >= 4 & right * right <= 1
}

my_turn {
  aim()
  // From afar it only takes up a place from which the next charge will reach.
  stalking = ahead > 7 | ahead > 3 & right * right > 1
  repeat(5) {
    aim()
    if (ahead = 1) {
      while (sword_swing()) {}
      return
    }
    if (stalking & ahead <= 5) {
      if (right * right > 1) { line_up() }
      aim()
      return
    }
    if (can_charge() & (stalking = 0 | ahead > 7)) { dash() } else { advance() }
  }
}
