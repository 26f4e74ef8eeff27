//go:build unix

package runs

import (
	"slices"
	"strings"

	"github.com/moby/sys/mountinfo"
)

func isOnNetwork(folder string) bool {
	mount, err := mountinfo.MountOf(folder)
	return err == nil && isNetworkType(mount.FSType)
}

// isNetworkType takes every FUSE filesystem for one, as sshfs and GlusterFS are. A wrong
// guess of that kind costs only a lock file.
func isNetworkType(filesystem string) bool {
	family, _, _ := strings.Cut(filesystem, ".")
	return slices.Contains([]string{
		"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "afs", "webdav",
		"lustre", "gpfs", "beegfs", "ceph", "panfs", "pvfs2", "wekafs", "dvs", "gfs2", "ocfs2",
		"fuse", "fusefs", "macfuse", "osxfuse",
	}, family)
}
