program Outside;
{$L famitone.o}

procedure PlaySong(Number: byte); external;

begin
  PlaySong(1);
end.
