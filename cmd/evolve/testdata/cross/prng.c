// Go's runtime calls ProcessPrng in bcryptprimitives.dll, which Wine 8 lacks.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
	return RtlGenRandom(bytes, (ULONG)count);
}
