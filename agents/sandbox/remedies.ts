// What to do about a sandbox that does not start, going by what bubblewrap said and by the machine.
import { existsSync } from 'node:fs';
import { readProc } from '../hosts/usage.js';
import { findBubblewrap } from './bubblewrap.js';
import { LIMITS, namesOf } from './limits.js';

export interface Machine {
  readonly isContainer: boolean;
  /** Ubuntu 23.10 and later give user namespaces only to programs whose AppArmor profile allows them. */
  readonly needsProfile: boolean;
  readonly bubblewrap: string;
}

const thisMachine = (): Machine => ({
  isContainer: ['/.dockerenv', '/run/.containerenv', '/run/secrets/kubernetes.io'].some((path) => existsSync(path)),
  needsProfile: readProc('sys/kernel/apparmor_restrict_unprivileged_userns').trim() === '1',
  bubblewrap: findBubblewrap()!,
});

const IN_A_CONTAINER = `A container must allow user namespaces and leave /proc unmasked. Run it as an ordinary user, with:
  Docker:     --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined
  Podman:     --security-opt unmask=ALL --security-opt label=disable
  Kubernetes: hostUsers: false, procMount: Unmasked, and seccomp and AppArmor profiles of type Unconfined`;

const underAppArmor = (
  bubblewrap: string,
): string => `AppArmor keeps bubblewrap from using user namespaces, as on Ubuntu 24.04. Allow it with:
  echo 'abi <abi/4.0>, profile bwrap ${bubblewrap} flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap`;

export function remedyFor(
  complaint: string,
  { isContainer, needsProfile, bubblewrap }: Machine = thisMachine(),
): string {
  if (/\b(prlimit|setpriv)\b.*No such file/.test(complaint)) return 'Install util-linux.';
  if (/task\/1\/children/.test(complaint)) return 'Use a kernel that was built with CONFIG_PROC_CHILDREN.';
  if (complaint.includes(namesOf(LIMITS).scratch))
    return 'Its /tmp cannot be measured. Install bubblewrap 0.8 or later.';
  if (/mount proc/.test(complaint)) return IN_A_CONTAINER;
  if (isContainer && needsProfile) return `${IN_A_CONTAINER}\nThen, on its host: ${underAppArmor(bubblewrap)}`;
  if (isContainer) return IN_A_CONTAINER;
  if (needsProfile) return underAppArmor(bubblewrap);
  return 'It needs user namespaces. Check that the sysctls user.max_user_namespaces and kernel.unprivileged_userns_clone are not 0.';
}
