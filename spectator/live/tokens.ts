// A seat's token lasts as long as its tab, so that a reload takes the seat back and another tab only watches.
const keyOf = (roomId: string): string => `touchline.seat.${roomId}`;

export const tokenFor = (roomId: string): string | undefined => sessionStorage.getItem(keyOf(roomId)) ?? undefined;

export const keepToken = (roomId: string, token: string): void => sessionStorage.setItem(keyOf(roomId), token);
