{ Streamed sheets, which have tiles for one frame.

  In ROM a frame is a bank, which the NMI selects as it sends the list. In RAM a stream has a front and a back. The front
  shows while the queue fills the back, and then they change places. A frame that the queue cannot take at once shows a
  frame or two later, and the figure keeps its last frame meanwhile. }

const
  NoFrame = $FFFF;

type
  TStream = record
    { The frame that this list has asked for. }
    Asked: word;
    Front, Back: word;
    { 0 or the stream's size: how far the front is from its first tile. }
    FrontShift: byte;
    { Of the back: the tiles that have been sent, and whether those are all. }
    SentTiles: byte;
    IsFilling: boolean;
    { In ROM: how far the frame on show is from the set's bank. }
    Bank: byte;
  end;

var
  Streams: array[0..StreamCount - ord(StreamCount > 0)] of TStream;

procedure ForgetStream(Stream: byte); inline;
begin
  Streams[Stream].Front := NoFrame;
  Streams[Stream].Back := NoFrame;
  Streams[Stream].IsFilling := false;
end;

procedure StartStreamsList; inline;
var
  Stream: byte;
begin
  for Stream := 0 to high(Streams) do Streams[Stream].Asked := NoFrame;
end;

procedure AimStreamWindow(Stream: byte); inline;
var
  Window: byte;
begin
  Window := StreamFirstTiles[Stream] div WindowTiles;
  WindowBanks[Window] := SetBanks[TakenSet * WindowCount + Window] + Streams[Stream].Bank;
end;

procedure FillBack(Stream: byte); inline;
var
  At: word;
  Count, Tile: byte;
begin
  with Streams[Stream] do
  begin
    At := word(Back + StreamShifts[Stream]);
    Count := StreamedCounts[At];
    Tile := byte(StreamFirstTiles[Stream] + (FrontShift xor StreamSizes[Stream]));
    repeat
      inc(SentTiles, QueuePatterns(TileAddress(byte(Tile + SentTiles)), StreamedPixels[At] + PatternBytes * SentTiles,
        byte(Count - SentTiles)));
    until (SentTiles = Count) or not IsPictureOff;
    IsFilling := SentTiles <> Count;
  end;
end;

{ A back that has been begun is finished first. Otherwise a quick animation might never get a frame through. }
procedure LoadFrame(Stream: byte; Frame: word); noinline;
var
  Shown: word;
begin
  with Streams[Stream] do
  begin
    if (Back <> Frame) and (not IsFilling or (SentTiles = 0)) then
    begin
      Back := Frame;
      SentTiles := 0;
      IsFilling := true;
    end;
    if IsFilling then FillBack(Stream);
    if IsFilling then exit;
    Shown := Front;
    Front := Back;
    Back := Shown;
    FrontShift := FrontShift xor StreamSizes[Stream];
  end;
end;

{ FoundLook is the frame that is asked for, and becomes the one that can be shown. }
function StreamFrame(Stream: byte): byte; inline;
begin
  with Streams[Stream] do
  begin
    if Asked = NoFrame then
    begin
      Asked := FoundLook;
      if SwitchesWindows then
      begin
        Bank := StreamedBanks[word(FoundLook + StreamShifts[Stream])];
        AimStreamWindow(Stream);
      end
      else if Front <> FoundLook then
        LoadFrame(Stream, FoundLook)
      else if IsFilling then
      begin
        IsFilling := false;
        Back := NoFrame;
      end;
    end
    else if Asked <> FoundLook then
      exit(LostStreamedFrame);
    Result := LookIsFound;
    if SwitchesWindows then exit;
    FoundLook := Front;
    TileShift := FrontShift;
    if Front = NoFrame then Result := LookIsWaiting;
  end;
end;
