// The functions that a bred script may call. It gets only those that it uses.

def abs(n) {
  if (n < 0) { return -n }
  return n
}

def gap_x { return get_entity_x("enemy") - get_pos_x() }

def gap_y { return get_entity_y("enemy") - get_pos_y() }

def locate_enemy {
  long_gap = abs(gap_x())
  short_gap = abs(gap_y())
  if (long_gap < short_gap) {
    short_gap = long_gap
    long_gap = abs(gap_y())
  }
}

def face_along_x {
  if (gap_x() > 0) { face_east() } else { face_west() }
}

def face_along_y {
  if (gap_y() > 0) { face_south() } else { face_north() }
}

// Facing costs a point, which is saved if the enemy is ahead already.
def face_enemy {
  locate_enemy()
  if (scan_tile(long_gap, short_gap) = "enemy" | scan_tile(long_gap, -short_gap) = "enemy") { return }
  if (abs(gap_x()) = long_gap) { face_along_x() } else { face_along_y() }
}

// A step this way leads toward the enemy's row or column.
def face_enemy_line {
  if (abs(gap_x()) < abs(gap_y())) { face_along_x() } else { face_along_y() }
}

my_turn {}
