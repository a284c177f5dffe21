// A seccomp filter, in classic BPF, for what namespaces and resource limits leave open.
import { constants } from 'node:os';

const ARCHITECTURES = ['x64', 'arm64'];
/** AUDIT_ARCH_X86_64 and AUDIT_ARCH_AARCH64. Each pair below is in this order. */
const AUDIT_ARCH = [0xc000003e, 0xc00000b7];
const SOCKET = [41, 198];
/** clone and unshare, which take their flags as the first argument. */
const MAKING_NAMESPACES = [
  [56, 220],
  [272, 97],
];
/** A bot with a user namespace of its own could mount a /tmp of any size. */
const CLONE_NEWUSER = 0x10000000;
const REFUSED = {
  // Its flags are behind a pointer, where no filter can read them. The C library then uses clone.
  clone3: [435, 435],
  // These hold memory that no process is charged for.
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  shmget: [29, 194],
  semget: [64, 190],
  msgget: [68, 186],
  // Keys outlive a sandbox, and may be the server's.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  // These are wide doors into the kernel, and io_uring can open sockets unfiltered.
  io_uring_setup: [425, 425],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
};
/** Unix, IPv4, IPv6 and netlink, which the network namespace contains. It does not contain vsock. */
const SOCKET_FAMILIES = [1, 2, 10, 16];
/** Numbers from here up are the x32 ABI's, a second name for each call. */
const FIRST_X32_CALL = 0x40000000;

/** Offsets in struct seccomp_data. */
const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];
const [LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, JUMP_IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const ALLOW = 0x7fff0000;
/** Libraries take ENOSYS for an older kernel, and do without. */
const REFUSE = 0x00050000 | constants.errno.ENOSYS;

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const load = (offset: number): Instruction => [LOAD, 0, 0, offset];
const decide = (verdict: number): Instruction => [RETURN, 0, 0, verdict];
const when = (test: number, value: number, verdict: number): Instruction[] => [[test, 0, 1, value], decide(verdict)];
const unlessEqual = (value: number, verdict: number): Instruction[] => [[JUMP_IF_EQUAL, 1, 0, value], decide(verdict)];

/** Runs `checks`, which must end in a verdict, on the first argument of one call. */
const forCall = (number: number, checks: Instruction[]): Instruction[] => [
  [JUMP_IF_EQUAL, 0, checks.length + 1, number],
  load(FIRST_ARGUMENT),
  ...checks,
];

export const canFilterSystemCalls = process.platform === 'linux' && ARCHITECTURES.includes(process.arch);

export function systemCallFilter(): Uint8Array {
  const ours = ARCHITECTURES.indexOf(process.arch);
  const program = [
    load(ARCHITECTURE),
    ...unlessEqual(AUDIT_ARCH[ours], REFUSE),
    load(NUMBER),
    ...when(JUMP_IF_AT_LEAST, FIRST_X32_CALL, REFUSE),
    ...Object.values(REFUSED).flatMap((numbers) => when(JUMP_IF_EQUAL, numbers[ours], REFUSE)),
    ...MAKING_NAMESPACES.flatMap((numbers) =>
      forCall(numbers[ours], [...when(JUMP_IF_ANY_BIT, CLONE_NEWUSER, REFUSE), decide(ALLOW)]),
    ),
    ...forCall(SOCKET[ours], [
      ...SOCKET_FAMILIES.flatMap((family) => when(JUMP_IF_EQUAL, family, ALLOW)),
      decide(REFUSE),
    ]),
    decide(ALLOW),
  ];
  const words = program.flatMap(([code, ifTrue, ifFalse, operand]) => [
    code | (ifTrue << 16) | (ifFalse << 24),
    operand,
  ]);
  return new Uint8Array(Uint32Array.from(words).buffer);
}
