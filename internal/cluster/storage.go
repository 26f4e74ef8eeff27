package cluster

import "github.com/nats-io/nats.go/jetstream"

// A storage is where, and within what size, an account lets a stream be kept.
type storage struct {
	kind     jetstream.StorageType
	room     int64 // a stream's fair part of the account's quota
	maxBytes int64 // 0 unless the account demands a size, since a size is reserved in full
}

// storageChoices puts memory first, unless the account has more room in files.
// The server has limits of its own, which show only when it refuses a stream.
func storageChoices(account *jetstream.AccountInfo) []storage {
	tier, tiered := account.Tiers["R1"] // the limits on streams with one replica
	if !tiered {
		tier = account.Tier
	}
	limits := tier.Limits
	choice := func(kind jetstream.StorageType, quota, perStream int64, taken uint64) storage {
		s := storage{kind: kind, room: 64 << 20}
		if quota >= 0 {
			s.room = min(s.room, (quota-int64(taken))/4)
		}
		if perStream > 0 {
			s.room = min(s.room, perStream)
		}
		if limits.MaxBytesRequired {
			s.maxBytes = max(s.room, 1)
		}
		return s
	}
	memoryTaken, filesTaken := max(tier.Memory, tier.ReservedMemory), max(tier.Store, tier.ReservedStore)
	memory := choice(jetstream.MemoryStorage, limits.MaxMemory, limits.MemoryMaxStreamBytes, memoryTaken)
	files := choice(jetstream.FileStorage, limits.MaxStore, limits.StoreMaxStreamBytes, filesTaken)
	if files.room > memory.room {
		return []storage{files, memory}
	}
	return []storage{memory, files}
}
