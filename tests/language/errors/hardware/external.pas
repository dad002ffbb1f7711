program Outside;

procedure PlaySong(Number: byte); cdecl; external name 'famitone_play';
function Busy: boolean; external;

begin
  if not Busy then PlaySong(1);
end.
