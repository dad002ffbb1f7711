{ Counting frames, and letting them pass. }

var
  FramesShown, FramesMissed: word;
  IsWaiting: boolean;

procedure ExpectFrame; inline;
begin
  if used(late_frames) then IsWaiting := not IsNewFrame;
end;

procedure CountFrame; inline;
begin
  if used(frame_count, randomize) then inc(FramesShown);
  if not used(late_frames) then exit;
  if not IsWaiting and not IsPpuLent then inc(FramesMissed);
  IsWaiting := false;
end;

{ An NMI between the two bytes of a read makes the second read differ. }
function frame_count: word;
begin
  {$bound 2}
  repeat Result := FramesShown until Result = FramesShown;
end;

function late_frames: word;
begin
  {$bound 2}
  repeat Result := FramesMissed until Result = FramesMissed;
end;

procedure wait_frames(Count: word);
begin
  while Count <> 0 do
  begin
    PassFrame;
    dec(Count);
  end;
end;
