package tuned

// What the machine charges for its work, in proportion to the time that each
// part takes. A step costs about as many units as an instruction takes cycles.
const (
	stepWork          = 10 // a group's instruction, or its slide
	storeWork         = 15
	forkWork          = 50
	writeWork         = 50 // a store that alters memory, on top of storeWork
	visitWork         = 10 // a span or a group that is looked at out of turn
	cycleWork         = 10 // a cycle in which something happens; any other costs 1
	checkWork         = 500
	checkWorkPerGroup = 50
	loadWork          = 10_000
)

const (
	// workPerPause is some milliseconds, after which the context is asked.
	workPerPause = 1 << 22
	// A budget also allows spareGroups, and one more for each workPerGroup. Groups
	// that mostly wait for a fork would otherwise fill memory at little cost.
	spareGroups, workPerGroup = 4096, 4096
)

func (m *Machine) overBudget() bool {
	return m.MaxWork > 0 && (m.Work > m.MaxWork || int64(len(m.groups)) > spareGroups+m.MaxWork/workPerGroup)
}

// size is the bytes that the battle's groups and spans take.
func (m *Machine) size() int { return len(m.groups)*groupBytes + len(m.spans)*spanBytes }

const groupBytes, spanBytes = 128, 16

// Shrink lets go of the memory that a large battle took. Its score stays.
func (m *Machine) Shrink() {
	m.groups, m.spans, m.order = nil, nil, order{}
	m.planned, m.parted, m.byHash, m.changes = nil, nil, nil, nil
}
