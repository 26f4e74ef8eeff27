package world

import "slices"

// Clone gives a copy of the battle that shares nothing that changes. It has no Log.
func (w *World) Clone() *World {
	copied := *w
	copied.Log, copied.cells, copied.Robots = nil, slices.Clone(w.cells), slices.Clone(w.Robots)
	copied.Actor, copied.Teams = &copied.Robots[w.Actor.index], [2][]*Robot{}
	for side, team := range w.Teams {
		for _, robot := range team {
			copied.Teams[side] = append(copied.Teams[side], &copied.Robots[robot.index])
		}
	}
	return &copied
}

// Suffers reports whether a robot has the status of that name.
func (r *Robot) Suffers(name string) bool {
	status := slices.Index(statusNames, name)
	return status >= 0 && r.suffers[status] > 0
}
