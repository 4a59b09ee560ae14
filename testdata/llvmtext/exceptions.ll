; Landing pads, and the funclets of Windows.
@info = external constant ptr

declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)
declare i32 @throws()

define i32 @landing() personality ptr @personality {
  %result = invoke i32 @throws() to label %normal unwind label %pad

normal:
  ret i32 %result

pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @info filter [1 x ptr] [ptr @info] filter [0 x ptr] zeroinitializer catch ptr null
  resume { ptr, i32 } %caught
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
  invoke i32 @throws() to label %done unwind label %first

first:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %outer

handler:
  %catch = catchpad within %switch [ptr @info, i32 0, ptr null]
  catchret from %catch to label %done

outer:
  %last = catchswitch within none [label %all] unwind to caller

all:
  %any = catchpad within %last [ptr null, i32 64, ptr null]
  invoke i32 @throws() [ "funclet"(token %any) ] to label %stop unwind label %second

second:
  %inner = cleanuppad within %any []
  cleanupret from %inner unwind to caller

stop:
  unreachable

done:
  ret void
}
